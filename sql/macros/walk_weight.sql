-- The chance that TFRank's walk moves in just n_edges of its steps: Binomial(n_edges; steps, diffusion / steps).
CREATE OR REPLACE MACRO _base.walk_weight(n_edges, diffusion, steps) AS
    exp(lgamma(steps + 1) - lgamma(n_edges + 1) - lgamma(steps - n_edges + 1) + n_edges * ln(diffusion / steps))
    * pow(1 - diffusion / steps, steps - n_edges);
