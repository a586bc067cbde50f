# Rscript limma.R FOLDER: for each contrastsN.tsv, writes resultsN.tsv: F-test p, estimates, errors.
setwd(commandArgs(TRUE)[1])
read <- function(file) as.matrix(read.delim(file, header = FALSE))
fit <- limma::lmFit(read("values.tsv"), read("design.tsv"))
for (file in Sys.glob("contrasts*.tsv")) {
    tested <- limma::eBayes(limma::contrasts.fit(fit, read(file)), trend = TRUE)
    results <- cbind(tested$F.p.value, tested$coefficients, tested$stdev.unscaled * sqrt(tested$s2.post))
    write.table(results, sub("contrasts", "results", file), row.names = FALSE, col.names = FALSE)
}
