"""The tables of Morris et al. 2024. Each module has the rows of one CSV file and their layout for print."""
