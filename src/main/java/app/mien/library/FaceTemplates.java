package app.mien.library;

import app.mien.gallery.Gallery;
import app.mien.gallery.LibraryFace;
import app.mien.gallery.Person;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Reads the templates of indexed and enrolled faces. */
record FaceTemplates(Gallery gallery, FeatureSpace space) {
  /**
   * Other threads can use the database between chunks, and only one chunk of embeddings is held.
   */
  private static final int CHUNK_SIZE = 4096;

  /** By face id. A face that another embedder indexed has no entry. */
  Map<Long, FaceTemplate> read(List<LibraryFace> faces) {
    var templates = new HashMap<Long, FaceTemplate>();
    for (LibraryFace face : faces) {
      readEmbeddings(List.of(face))
          .forEach((id, embedding) -> templates.put(id, space.createTemplate(embedding)));
    }
    return templates;
  }

  /**
   * Calls {@code action} with the faces of some whole photos at a time, and their embeddings by id.
   */
  void forEachChunk(
      List<LibraryFace> allFaces, BiConsumer<List<LibraryFace>, Map<Long, float[]>> action) {
    for (int start = 0, end; start < allFaces.size(); start = end) {
      // The faces of one photo have consecutive ids.
      end = Math.min(start + CHUNK_SIZE, allFaces.size());
      while (end < allFaces.size() && allFaces.get(end).photo() == allFaces.get(end - 1).photo()) {
        end++;
      }
      action.accept(allFaces.subList(start, end), readEmbeddings(allFaces.subList(start, end)));
    }
  }

  private Map<Long, float[]> readEmbeddings(List<LibraryFace> consecutiveFaces) {
    return gallery
        .library()
        .faces()
        .findEmbeddings(
            space.extractor().getVersion(),
            consecutiveFaces.getFirst().id(),
            consecutiveFaces.getLast().id())
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  List<FaceTemplate> readEnrolled(Person person) {
    return gallery.faces().findEmbeddings(person).stream()
        .map(sample -> space.createTemplate(sample.embedding()))
        .toList();
  }
}
