package app.mien.server;

import app.mien.Mien;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Map;

/** The table of routes, and the key that guards them. */
final class Routes {
  static final String BASE = "/api/v1/recognition";

  private final Mien mien;
  private final byte[] key;
  private final AdmissionController admission;

  private interface Route {
    void handle(ApiRequest request) throws InterruptedException;
  }

  Routes(Mien mien, String key, AdmissionController admission) {
    this.mien = mien;
    this.key = key.getBytes(StandardCharsets.UTF_8);
    this.admission = admission;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/health", context -> JsonCodec.reply(context, 200, Map.of("status", "OK")));

    var training = new TrainingCoordinator(mien);

    // In angle brackets, a parameter may hold slashes.
    var subjects = new SubjectRoutes(mien, training);
    routes.get(BASE + "/subjects", guard(subjects::list));
    routes.post(BASE + "/subjects", guard(subjects::add));
    routes.delete(BASE + "/subjects", guard(subjects::deleteAll));
    routes.put(BASE + "/subjects/<subject>", guard(subjects::rename));
    routes.delete(BASE + "/subjects/<subject>", guard(subjects::delete));

    var faces = new FaceRoutes(mien, training);
    routes.get(BASE + "/faces", guard(faces::list));
    routes.post(BASE + "/faces", guard(faces::add));
    routes.delete(BASE + "/faces", guard(faces::deleteAll));
    routes.post(BASE + "/faces/delete", guard(faces::deleteListed));
    routes.delete(BASE + "/faces/{id}", guard(faces::delete));
    routes.get(BASE + "/faces/{id}/img", guard(faces::getImage));

    // CompreFace's form for an <img> element, which can send no header.
    routes.get(
        "/api/v1/static/{key}/images/{id}",
        context ->
            handle(
                context,
                context.pathParam("key").getBytes(StandardCharsets.UTF_8),
                faces::getImage));

    var recognition = new RecognitionRoutes(mien, training);
    routes.post(BASE + "/recognize", guard(recognition::recognise));
    routes.post(BASE + "/faces/{id}/verify", guard(recognition::verify));
  }

  AdmissionController.Limits getLimits() {
    return admission.getLimits();
  }

  private Handler guard(Route route) {
    return context -> {
      String sentKey = context.header("x-api-key");
      if (sentKey == null) {
        throw ErrorCode.MISSING_HEADER.createException("The header x-api-key is missing.");
      }
      // Jetty reads a header as Latin-1.
      handle(context, sentKey.getBytes(StandardCharsets.ISO_8859_1), route);
    };
  }

  private void handle(Context context, byte[] sentKey, Route route) throws InterruptedException {
    // Its time depends on the first argument's length alone.
    if (!MessageDigest.isEqual(sentKey, key)) {
      throw ErrorCode.UNKNOWN_KEY.createException("The key is not this server's.");
    }
    // A forgotten person's name and face must not stay in a browser's or a proxy's cache.
    context.header("Cache-Control", "no-store");
    try (AdmissionController.Permit permit = admission.admit()) {
      route.handle(
          new ApiRequest(
              context, permit, new RequestBody(context, permit, getLimits().bodyTimeout())));
    }
  }
}
