"""The base of every block of params.yaml.

A block's class stands beside the code that uses it, so that a new param reruns only the stages that read it.
"""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, protected_namespaces=())
