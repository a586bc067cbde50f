# What people do now with counts over time: test with DESeq2, and cluster the genes that change.
# Arguments: the T-cell counts, their sample sheet, and a file for the clusters.
suppressMessages(library(DESeq2))
files <- commandArgs(trailingOnly = TRUE)
counts <- round(as.matrix(read.delim(files[1], row.names = 1, check.names = FALSE)))
samples <- read.delim(files[2], row.names = 1)[colnames(counts), ]
samples$donor <- factor(samples$Replicates)
samples$point <- factor(paste(samples$Condition, samples$Timepoint, sep = "_"))

# The filter that DESeq2's manual advises, which spares it the genes with next to no counts.
counts <- counts[rowSums(counts >= 10) >= min(table(samples$point)), ]
experiment <- DESeqDataSetFromMatrix(counts, samples, ~ donor + point)
experiment <- DESeq(experiment, test = "LRT", reduced = ~donor, quiet = TRUE)
changing <- which(results(experiment)$padj < 0.05)
values <- assay(vst(experiment, blind = FALSE))[changing, ]

set.seed(0)
clusters <- kmeans(t(scale(t(values))), centers = 12, iter.max = 100)$cluster
write.table(clusters, files[3], sep = "\t", quote = FALSE, col.names = FALSE)
