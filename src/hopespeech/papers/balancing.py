"""Oversampling. Systems call it while they train, so it never touches a fold or split that is scored."""

from typing import Any

import numpy as np
from imblearn.over_sampling import ADASYN, SMOTE
from numpy.typing import NDArray

from hopespeech.training.loop import CONSOLE


def oversample(method: str, features: Any, labels: NDArray[np.intp], seed: int) -> tuple[Any, NDArray[np.intp]]:
    """Add synthetic rows to the smaller classes by SMOTE (Chawla et al. 2002) or ADASYN (He et al. 2008)."""
    counts = np.bincount(labels)
    wanted = {label: int(counts.max()) for label, count in enumerate(counts) if 5 < count < counts.max()}
    if not method or not wanted:
        return features, labels
    sampler = (SMOTE if method == "smote" else ADASYN)(sampling_strategy=wanted, random_state=seed)
    flat = features.reshape(len(labels), -1)
    try:
        more, labels = sampler.fit_resample(flat, labels)
    except (RuntimeError, ValueError) as error:  # ADASYN adds rows only where classes mingle and differ in size
        CONSOLE.log(f"{method} added no rows: {error}")
        return features, labels
    return more.reshape(len(labels), *features.shape[1:]), labels
