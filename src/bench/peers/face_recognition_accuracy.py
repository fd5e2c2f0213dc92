"""Measures face_recognition on the open-set tests of docs/accuracy.md.

Usage: python face_recognition_accuracy.py DATA_DIRECTORY LFW_RATE COHORT_RATE

The two rates are Mien's fractions of strangers named, on LFW and over all FairFace cohorts. Each test
is run at the default tolerance, and at the loosest tolerance that names no more strangers than that.
"""

import sys
from multiprocessing import Pool
from pathlib import Path

import face_recognition
import numpy as np

DEFAULT_TOLERANCE = 0.6


def encode_central_face(file):
    image = face_recognition.load_image_file(file)
    boxes = face_recognition.face_locations(image)
    if not boxes:
        return None
    centre = np.array(image.shape[:2]) / 2
    box = min(boxes, key=lambda b: np.hypot((b[0] + b[2]) / 2 - centre[0], (b[1] + b[3]) / 2 - centre[1]))
    return face_recognition.face_encodings(image, [box])[0]


def encode_directory(pool, directory):
    files = sorted(directory.rglob("*.jpg"))
    return list(zip((file.parent.name for file in files), pool.map(encode_central_face, files)))


def match_probes(pool, enrolled, directory):
    """For each probe: the distance to the nearest enrolled photo, and whether that is the right person."""
    names, vectors = zip(*((name, vector) for name, vector in enrolled if vector is not None))
    matches = []
    for name, vector in encode_directory(pool, directory):
        distances = np.full(1, np.inf) if vector is None else face_recognition.face_distance(vectors, vector)
        matches.append((distances.min(), names[distances.argmin()] == name))
    return np.array(matches)


def find_tolerance(stranger_distances, rate):
    return np.nextafter(np.sort(stranger_distances)[int(rate * len(stranger_distances) + 1e-9)], 0)


def compute_named_right(matches, tolerance):
    return ((matches[:, 0] <= tolerance) & (matches[:, 1] == 1)).mean()


def main(data, lfw_rate, cohort_rate):
    with Pool() as pool:
        enrolled = encode_directory(pool, data / "lfw-100/enrol")
        known = match_probes(pool, enrolled, data / "lfw-100/known")
        strangers = match_probes(pool, enrolled, data / "lfw-100/strangers")[:, 0]
        cohorts = {
            cohort.name: match_probes(pool, encode_directory(pool, cohort / "enrol"), cohort / "strangers")[:, 0]
            for cohort in sorted((data / "fairface/cohorts").iterdir())
        }
        pairs = {
            group.name: match_probes(pool, encode_directory(pool, group / "enrol"), group / "known")
            for group in sorted((data / "fairface/pairs").iterdir())
        }
    all_cohorts = np.concatenate(list(cohorts.values()))
    print(f"No face found in {np.isinf(all_cohorts).mean():.1%} of the cohorts' strangers")
    for label, tolerance in (
        ("default", DEFAULT_TOLERANCE),
        ("equal LFW rate", find_tolerance(strangers, lfw_rate)),
        ("equal cohort rate", find_tolerance(all_cohorts, cohort_rate)),
    ):
        worst = max(cohorts, key=lambda name: (cohorts[name] <= tolerance).mean())
        print(
            f"{label}, tolerance {tolerance:.3f}: LFW {compute_named_right(known, tolerance):.1%} named right,",
            f"{(strangers <= tolerance).mean():.2%} of strangers; cohorts {(all_cohorts <= tolerance).mean():.2%},",
            f"worst {worst} {(cohorts[worst] <= tolerance).mean():.1%}; pairs",
            ", ".join(f"{name} {compute_named_right(matches, tolerance):.1%}" for name, matches in pairs.items()),
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]))
