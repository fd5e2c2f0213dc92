package app.mien.library;

import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPUtils;
import com.adobe.internal.xmp.options.PropertyOptions;
import com.adobe.internal.xmp.properties.XMPProperty;
import java.util.ArrayList;
import java.util.List;

/**
 * Edits the names in a sidecar's XMP. It lists what it adds in the property {@code mien:Added}, so
 * that a later run can correct those entries without touching any other program's.
 */
record XmpEditor(XMPMeta xmp) {
  private static final String MIEN = XmpRegions.register("urn:mien:xmp:1/", "mien");
  private static final String ADDED = "Added";

  /** An array of keywords, whose hierarchy has this {@code separator}; empty if it is flat. */
  private record KeywordList(String namespace, String name, String separator, boolean isOrdered) {
    PropertyOptions createOptions() {
      return new PropertyOptions().setArray(true).setArrayOrdered(isOrdered);
    }
  }

  private static final List<KeywordList> KEYWORD_LISTS =
      List.of(
          new KeywordList(XMPConst.NS_DC, "subject", "", false),
          new KeywordList(
              XmpRegions.register("http://ns.adobe.com/lightroom/1.0/", "lr"),
              "hierarchicalSubject",
              "|",
              false),
          new KeywordList(
              XmpRegions.register("http://www.digikam.org/ns/1.0/", "digiKam"),
              "TagsList",
              "/",
              true));

  /** Removes the entries that an earlier run added, unless they were edited since. */
  void removeOwnEntries() throws XMPException {
    List<String> added = readTexts(MIEN, ADDED);
    if (added.isEmpty()) {
      return;
    }
    xmp.deleteProperty(MIEN, ADDED);
    for (String item : XmpRegions.listMwgItems(xmp).reversed()) {
      if (added.contains(describeRegion(item))) {
        xmp.deleteProperty(XmpRegions.MWG, item);
      }
    }
    if (XmpRegions.listMwgItems(xmp).isEmpty()) {
      xmp.deleteProperty(XmpRegions.MWG, "Regions");
    }
    for (KeywordList list : KEYWORD_LISTS) {
      convertToArray(list);
      for (String item : XmpRegions.listItems(xmp, list.namespace, list.name).reversed()) {
        if (added.contains(list.name + " " + XmpRegions.getText(xmp, list.namespace, item))) {
          xmp.deleteProperty(list.namespace, item);
        }
      }
      if (xmp.countArrayItems(list.namespace, list.name) == 0) {
        xmp.deleteProperty(list.namespace, list.name);
      }
    }
  }

  /**
   * Readers prefer a sidecar's property to the photo's, so a new one must start as a copy of that.
   */
  void inheritEntries(XMPMeta source) throws XMPException {
    inheritProperty(source, XmpRegions.MWG, "Regions");
    for (KeywordList list : KEYWORD_LISTS) {
      inheritProperty(source, list.namespace, list.name);
    }
  }

  private void inheritProperty(XMPMeta source, String namespace, String name) throws XMPException {
    if (source.doesPropertyExist(namespace, name) && !xmp.doesPropertyExist(namespace, name)) {
      XMPUtils.duplicateSubtree(
          source, xmp, namespace, name, namespace, name, new PropertyOptions());
    }
  }

  /** Adds a region of the stored pixels, which are {@code width} by {@code height}. */
  void addRegion(FaceRegion region, int width, int height) throws XMPException {
    recordAddition(describeRegion(XmpRegions.appendMwgItem(xmp, region, width, height)));
  }

  void addKeywords(String name) throws XMPException {
    for (KeywordList list : KEYWORD_LISTS) {
      convertToArray(list);
      boolean isFlat = list.separator.isEmpty();
      // The separator cannot be escaped, so such a name would be read as two levels.
      boolean isRepresentable = isFlat || !name.contains(list.separator);
      if (isRepresentable
          && readTexts(list.namespace, list.name).stream()
              .noneMatch(keyword ->
                  keyword.equals(name) || (!isFlat && keyword.endsWith(list.separator + name)))) {
        String keyword = isFlat ? name : "People" + list.separator + name;
        xmp.appendArrayItem(list.namespace, list.name, list.createOptions(), keyword, null);
        recordAddition(list.name + " " + keyword);
      }
    }
  }

  /** Some programs write a single keyword as a simple value. */
  private void convertToArray(KeywordList list) throws XMPException {
    XMPProperty property = xmp.getProperty(list.namespace, list.name);
    if (property != null && property.getOptions().isSimple()) {
      String keyword = property.getValue();
      xmp.deleteProperty(list.namespace, list.name);
      if (!keyword.isBlank()) {
        xmp.appendArrayItem(list.namespace, list.name, list.createOptions(), keyword, null);
      }
    }
  }

  private String describeRegion(String item) throws XMPException {
    return XmpRegions.readMwgItem(xmp, item)
        .map(region ->
            String.join(
                " ",
                "region",
                XmpRegions.formatFraction(region.area().centre().x()),
                XmpRegions.formatFraction(region.area().centre().y()),
                region.name()))
        .orElse("region");
  }

  private void recordAddition(String description) throws XMPException {
    xmp.appendArrayItem(MIEN, ADDED, new PropertyOptions().setArray(true), description, null);
  }

  private List<String> readTexts(String namespace, String array) throws XMPException {
    var texts = new ArrayList<String>();
    for (String item : XmpRegions.listItems(xmp, namespace, array)) {
      texts.add(XmpRegions.getText(xmp, namespace, item));
    }
    return texts;
  }
}
