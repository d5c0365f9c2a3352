"""The experiments of Lőrincz et al. (2022): their data preparation, prompts, baseline and metrics."""
