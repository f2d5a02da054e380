#!/usr/bin/env bash
# `make check-install`: install the last commit in each way that users do, outside the checkout, and use it there.
set -euo pipefail
: "${PYTHON:?}" "${ROUTES:?}" "${CORES:?}" "${DEMO_TARGETS:?}" "${TESTS=}"
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d -t dayside-install-XXXXXX)
echo "Working in $scratch, which is kept if a check fails."
cd "$scratch"
git clone --quiet "$checkout" source

use_package() {
    local route=$1 package=$2
    "$PYTHON" -m venv "$route-venv"
    "$route-venv/bin/pip" install --quiet --constraint source/constraints.txt "$package"
    (
        # Nothing may lean on the checkout, an activated environment or outside data.
        unset DAYSIDE_MIRROR PYTHONPATH
        PATH=/usr/bin:/bin
        dayside=$scratch/$route-venv/bin/dayside
        "$dayside" init "$route project"
        cd "$route project"
        # shellcheck disable=SC2086  # a list of words
        "$dayside" run --cores "$CORES" --configfile config/demo.yaml -- $DEMO_TARGETS results/demo/simulated/kepler-7b.json \
            > demo.log 2>&1 || {
            tail -n 40 demo.log
            exit 1
        }
        "$dayside" fit results/demo/simulated/kepler-7b/*.fits --planet "Kepler-7 b" --out fit
        ls fit/{posterior.nc,summary.csv,phase_curve.png,corner.png}
    )
    rm -rf "$route-venv"
}

for route in $ROUTES; do
    case $route in
        wheel)
            "$PYTHON" -m pip wheel --quiet --no-deps --wheel-dir dist ./source
            use_package wheel dist/dayside-*.whl
            ;;
        git)
            use_package git "git+file://$scratch/source"
            ;;
        conda)
            (
                cd source
                micromamba create --quiet --yes --prefix "$scratch/conda" --file environment.yml
                # shellcheck disable=SC2086  # a list of words
                micromamba run --prefix "$scratch/conda" python -m pytest --numprocesses "$CORES" --dist loadfile $TESTS
            )
            ;;
        *)
            echo "Unknown route '$route'. Choose from wheel, git and conda." >&2
            exit 2
            ;;
    esac
    echo "ok: $route"
done
rm -rf "$scratch"
