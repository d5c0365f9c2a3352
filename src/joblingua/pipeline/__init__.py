"""What DVC stages share: params, fingerprints, markers and resumable training folders."""

import os

from joblingua.pipeline.interrupts import hide_interrupted_imports

# A stage spends its first seconds on imports, before `run_stage` can take over Ctrl-C.
if "DVC_STAGE" in os.environ:
    hide_interrupted_imports()
