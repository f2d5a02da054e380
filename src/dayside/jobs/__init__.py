"""What the Snakemake workflow is made of: product entries, the plan of a run, and the code that runs one job."""
