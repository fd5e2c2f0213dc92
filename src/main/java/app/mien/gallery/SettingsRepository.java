package app.mien.gallery;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The choices that a gallery stores, as text under dotted keys. */
public final class SettingsRepository {
  private final Database database;

  SettingsRepository(Database database) {
    this.database = database;
  }

  public Map<String, String> getAll() {
    var settings = new TreeMap<String, String>();
    database
        .query(
            "SELECT key, value FROM setting", row -> Map.entry(row.getString(1), row.getString(2)))
        .forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    return settings;
  }

  /** Stores a value as text; null removes the key. */
  public void put(String key, @Nullable Object value) {
    if (value == null) {
      database.update("DELETE FROM setting WHERE key = ?", key);
    } else {
      database.update("REPLACE INTO setting VALUES (?, ?)", key, value.toString());
    }
  }
}
