#!/bin/sh
# Submits a job from a folder of its own, and prints that folder, by which status.sh and cancel.sh know the job.
set -eu
threads=$1 mem_mb=$2 minutes=$3
mkdir -p .snakemake/batch
job=$(mktemp -d .snakemake/batch/XXXXXXXX)
cp "$4" "$job/snakemake.sh"
project=$(printf %s "$PWD" | sed "s/'/'\\\\''/g")
cat > "$job/job.sh" <<END
#!/bin/sh
cd '$project' || exit
if sh $job/snakemake.sh; then touch $job/success; else touch $job/failed; exit 1; fi
END

# Adapt this line. It must print the batch system's job id.
qsub -V -j oe -o "$job/log" -l "nodes=1:ppn=$threads,mem=${mem_mb}mb,walltime=$((minutes / 60)):$((minutes % 60)):00" "$job/job.sh" > "$job/id"

echo "$job"
