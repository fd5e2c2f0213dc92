package app.mien.library;

import static java.util.Objects.requireNonNullElse;

import app.mien.vision.Box;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPMetaFactory;
import com.adobe.internal.xmp.XMPPathFactory;
import com.adobe.internal.xmp.options.PropertyOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Face regions in the XMP schemas of the Metadata Working Group (MWG) and Microsoft Photo 1.2. */
final class XmpRegions {
  static final String MWG =
      register("http://www.metadataworkinggroup.com/schemas/regions/", "mwg-rs");
  private static final String AREA = register("http://ns.adobe.com/xmp/sType/Area#", "stArea");
  private static final String DIMENSIONS =
      register("http://ns.adobe.com/xap/1.0/sType/Dimensions#", "stDim");
  private static final String MICROSOFT = register("http://ns.microsoft.com/photo/1.2/", "MP");
  private static final String MICROSOFT_INFO =
      register("http://ns.microsoft.com/photo/1.2/t/RegionInfo#", "MPRI");
  private static final String MICROSOFT_REGION =
      register("http://ns.microsoft.com/photo/1.2/t/Region#", "MPReg");

  /** The names that other programs give to faces that have none, in lower case. */
  private static final Set<String> PLACEHOLDER_NAMES =
      Set.of("", "unknown", "unconfirmed", "ignored");

  private XmpRegions() {}

  /** Registers a namespace with XMPCore, and returns its URI. */
  static String register(String uri, String prefix) {
    try {
      XMPMetaFactory.getSchemaRegistry().registerNamespace(uri, prefix);
      return uri;
    } catch (XMPException e) {
      throw new IllegalArgumentException("Invalid namespace " + uri, e);
    }
  }

  /**
   * The named faces, as regions of the displayed image. MWG regions refer to the stored pixels, and
   * digiKam's Microsoft regions to the displayed image. Malformed regions are skipped.
   */
  static List<FaceRegion> read(XMPMeta xmp, int orientation) throws XMPException {
    var regions = new ArrayList<>(readMwg(xmp, orientation));
    // Programs write both schemas with the same faces, and only MWG defines the orientation.
    Set<String> mwgNames = regions.stream().map(FaceRegion::name).collect(Collectors.toSet());
    for (String item :
        listItems(xmp, MICROSOFT, appendField("RegionInfo", MICROSOFT_INFO, "Regions"))) {
      double[] box =
          parseNumbers(
              getText(xmp, MICROSOFT, appendField(item, MICROSOFT_REGION, "Rectangle"))
                  .split(",", -1));
      String name =
          getText(xmp, MICROSOFT, appendField(item, MICROSOFT_REGION, "PersonDisplayName"));
      if (box.length == 4 && !mwgNames.contains(name)) {
        createRegion(name, new Box(box[0], box[1], box[2], box[3])).ifPresent(regions::add);
      }
    }
    return regions;
  }

  /** As {@link #read}, for the MWG schema alone. */
  static List<FaceRegion> readMwg(XMPMeta xmp, int orientation) throws XMPException {
    var regions = new ArrayList<FaceRegion>();
    for (String item : listMwgItems(xmp)) {
      readMwgItem(xmp, item).ifPresent(region -> regions.add(region.toDisplayed(orientation)));
    }
    return regions;
  }

  /** The paths of the MWG regions. */
  static List<String> listMwgItems(XMPMeta xmp) throws XMPException {
    return listItems(xmp, MWG, appendField("Regions", MWG, "RegionList"));
  }

  /** The paths of an array's items; empty if there is no such array. */
  static List<String> listItems(XMPMeta xmp, String namespace, String array) throws XMPException {
    var items = new ArrayList<String>();
    for (int index = 1, count = xmp.countArrayItems(namespace, array); index <= count; index++) {
      items.add(XMPPathFactory.composeArrayItemPath(array, index));
    }
    return items;
  }

  /** The region of the stored pixels at path {@code item}, if it is a named face. */
  static Optional<FaceRegion> readMwgItem(XMPMeta xmp, String item) throws XMPException {
    String type = getText(xmp, MWG, appendField(item, MWG, "Type"));
    String area = appendField(item, MWG, "Area");
    double[] box = readNumbers(xmp, area, AREA, "x", "y", "w", "h");
    double[] size =
        getText(xmp, MWG, appendField(area, AREA, "unit")).equals("pixel")
            ? readNumbers(
                xmp, appendField("Regions", MWG, "AppliedToDimensions"), DIMENSIONS, "w", "h")
            : new double[] {1, 1};
    if (box.length == 0 || size.length == 0 || !(type.isEmpty() || type.equalsIgnoreCase("Face"))) {
      return Optional.empty();
    }
    // An MWG area's x and y are its centre.
    var corner = new Box(box[0] - box[2] / 2, box[1] - box[3] / 2, box[2], box[3]);
    return createRegion(
        getText(xmp, MWG, appendField(item, MWG, "Name")),
        FaceRegion.fromPixels("", corner, size[0], size[1]).area());
  }

  /** Appends a region of the stored pixels, which are {@code width} by {@code height}. */
  static String appendMwgItem(XMPMeta xmp, FaceRegion region, int width, int height)
      throws XMPException {
    String dimensions = appendField("Regions", MWG, "AppliedToDimensions");
    if (!xmp.doesPropertyExist(MWG, dimensions)) {
      xmp.setStructField(MWG, dimensions, DIMENSIONS, "w", String.valueOf(width));
      xmp.setStructField(MWG, dimensions, DIMENSIONS, "h", String.valueOf(height));
      xmp.setStructField(MWG, dimensions, DIMENSIONS, "unit", "pixel");
    }
    String list = appendField("Regions", MWG, "RegionList");
    xmp.appendArrayItem(
        MWG,
        list,
        new PropertyOptions().setArray(true),
        null,
        new PropertyOptions().setStruct(true));
    String item = XMPPathFactory.composeArrayItemPath(list, xmp.countArrayItems(MWG, list));
    xmp.setStructField(MWG, item, MWG, "Name", region.name());
    xmp.setStructField(MWG, item, MWG, "Type", "Face");
    String area = appendField(item, MWG, "Area");
    Box box = region.area();
    xmp.setStructField(MWG, area, AREA, "x", formatFraction(box.centre().x()));
    xmp.setStructField(MWG, area, AREA, "y", formatFraction(box.centre().y()));
    xmp.setStructField(MWG, area, AREA, "w", formatFraction(box.width()));
    xmp.setStructField(MWG, area, AREA, "h", formatFraction(box.height()));
    xmp.setStructField(MWG, area, AREA, "unit", "normalized");
    return item;
  }

  static String formatFraction(double value) {
    return String.format(Locale.ROOT, "%.5f", value);
  }

  private static Optional<FaceRegion> createRegion(String name, Box area) {
    return PLACEHOLDER_NAMES.contains(name.toLowerCase(Locale.ROOT))
            || !(area.width() > 0 && area.height() > 0)
        ? Optional.empty()
        : Optional.of(new FaceRegion(name, area));
  }

  private static double[] readNumbers(
      XMPMeta xmp, String struct, String namespace, String... fields) throws XMPException {
    String[] texts = new String[fields.length];
    for (int n = 0; n < fields.length; n++) {
      texts[n] = getText(xmp, MWG, appendField(struct, namespace, fields[n]));
    }
    return parseNumbers(texts);
  }

  /** Empty if any of them is not a number. */
  private static double[] parseNumbers(String[] texts) {
    try {
      return Stream.of(texts).mapToDouble(Double::parseDouble).toArray();
    } catch (NumberFormatException e) {
      return new double[0];
    }
  }

  /** Empty if there is no such property. */
  static String getText(XMPMeta xmp, String namespace, String path) throws XMPException {
    return requireNonNullElse(xmp.getPropertyString(namespace, path), "").strip();
  }

  private static String appendField(String struct, String namespace, String field)
      throws XMPException {
    return struct + XMPPathFactory.composeStructFieldPath(namespace, field);
  }
}
