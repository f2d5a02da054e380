#!/bin/sh
# Prints success, failed or running for a job's folder.
job=$1

is_in_queue() {
    # Adapt this line. It must succeed while the job waits or runs.
    qstat -f "$1" | grep -q 'job_state = [^CF]'
}

for outcome in success failed; do
    [ -e "$job/$outcome" ] && echo $outcome && exit
done
# A job that is killed for its memory or time leaves no outcome. The minute's grace is for a slow file system, or a
# scheduler that does not answer.
if is_in_queue "$(cat "$job/id")" > /dev/null 2>&1; then
    touch "$job/id"
elif [ -n "$(find "$job/id" -mmin +1)" ]; then
    echo failed && exit
fi
echo running
