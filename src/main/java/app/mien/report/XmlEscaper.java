package app.mien.report;

/** Keeps text as text in HTML and SVG. */
final class XmlEscaper {
  private XmlEscaper() {}

  /** XML has no way to write most control characters, so they become spaces. */
  static String escape(String text) {
    return text.replaceAll("\\p{Cntrl}", " ")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
