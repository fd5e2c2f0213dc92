"""The OpenCV peer: YuNet at 640 pixels, alignment, and the released embedder in ONNX Runtime.

Usage: opencv_identify.py BASELINE_DIRECTORY REFERENCE_PHOTO PHOTO_DIRECTORY_OR_VIDEO

Photos are shared between one single-threaded process a core, which is faster than either
library's own threads. Each face prints its cosine to the reference photo's face.
"""

import os

os.environ.update(ORT_DISABLE_TELEMETRY="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import multiprocessing
import sys
from pathlib import Path

import cv2
import numpy
import onnxruntime

LONG_SIDE = 640
TEMPLATE = numpy.float32(
    [[38.29, 51.70], [73.53, 51.50], [56.03, 71.74], [41.55, 92.37], [70.73, 92.20]]
)


class Identifier:
    def __init__(self, baseline_directory, reference_photo):
        cv2.setNumThreads(1)
        detector_file = baseline_directory / "face_detection_yunet_2023mar.onnx"
        self.detector = cv2.FaceDetectorYN.create(str(detector_file), "", (LONG_SIDE,) * 2, 0.7)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.embedder = onnxruntime.InferenceSession(baseline_directory / "embedder.onnx", options)
        self.reference = next(self.embed_faces(cv2.imread(str(reference_photo))))

    def embed_faces(self, image):
        shrink = max(1, max(image.shape[:2]) / LONG_SIDE)
        small = cv2.resize(image, None, fx=1 / shrink, fy=1 / shrink) if shrink > 1 else image
        self.detector.setInputSize(small.shape[1::-1])
        _, faces = self.detector.detect(small)
        for face in [] if faces is None else faces:
            points = face[4:14].reshape(5, 2) * shrink
            transform, _ = cv2.estimateAffinePartial2D(points, TEMPLATE, method=cv2.LMEDS)
            crop = cv2.warpAffine(image, transform, (112, 112))
            embedding = self.embedder.run(None, {"pixels": crop[None]})[0].ravel()
            yield embedding / numpy.linalg.norm(embedding)

    def print_faces(self, label, image):
        for embedding in self.embed_faces(image):
            print(f"{label} cosine {embedding @ self.reference:.3f}\n", end="", flush=True)


def identify_photos(baseline_directory, reference_photo, files):
    identifier = Identifier(baseline_directory, reference_photo)
    for file in files:
        identifier.print_faces(file, cv2.imread(str(file)))


def identify_video(baseline_directory, reference_photo, file):
    identifier = Identifier(baseline_directory, reference_photo)
    capture = cv2.VideoCapture(str(file), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while (frame := capture.read()[1]) is not None:
        identifier.print_faces(capture.get(cv2.CAP_PROP_POS_FRAMES), frame)


def main(baseline_directory, reference_photo, source):
    if not source.is_dir():
        identify_video(baseline_directory, reference_photo, source)
        return
    files = sorted(source.iterdir())
    core_count = os.cpu_count()
    jobs = [(baseline_directory, reference_photo, files[n::core_count]) for n in range(core_count)]
    with multiprocessing.get_context("fork").Pool(core_count) as pool:
        pool.starmap(identify_photos, jobs)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
