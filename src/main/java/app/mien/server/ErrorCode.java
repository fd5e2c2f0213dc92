package app.mien.server;

/** Why a request fails, with the HTTP status and the error code that CompreFace's clients know. */
enum ErrorCode {
  UNKNOWN_KEY(404, 10),
  NO_SUCH_IMAGE(404, 11),
  BAD_PREDICTION_COUNT(400, 12),
  MISSING_HEADER(400, 20),
  BAD_FILE(400, 21),
  BAD_VALUE(400, 26),
  NO_FACE(400, 28),
  TOO_MANY_FACES(400, 31),
  MISSING_PARAMETER(400, 33),
  MISSING_PART(400, 34),
  NO_SUCH_SUBJECT(404, 42),
  SUBJECT_EXISTS(400, 43),
  NO_SUCH_EMBEDDING(404, 44),
  TIMEOUT(408, ApiException.NO_CODE),
  TOO_LARGE(413, ApiException.NO_CODE),
  BUSY(503, ApiException.NO_CODE),
  FAILED(500, ApiException.NO_CODE);

  private final int status;
  private final int code;

  ErrorCode(int status, int code) {
    this.status = status;
    this.code = code;
  }

  ApiException createException(String message) {
    return new ApiException(status, code, message);
  }
}
