#!/bin/sh
# Cancels the jobs of these folders.
for job in "$@"; do
    # Adapt this line.
    qdel "$(cat "$job/id")"
done
