"""What a fine-tuning process finds in its folder, and leaves there."""

from joblingua.settings import Settings
from joblingua.translator.training.pretrained.settings import FineTuning

JOB = "job.json"
TRAIN = "train.arrow"
DEV = "dev.arrow"
EWC = "ewc.safetensors"
TRAINED = "trained"


class Job(Settings):
    model: str
    tuning: FineTuning
    seed: int
    processes: int
