package app.mien.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import app.mien.vision.Box;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LabelLayoutTest {
  private static LabelLayout createLabelOver(double centre, double top, double width) {
    return new LabelLayout(
        new Box(centre - 20, top + 20, 40, 40), new Box(centre - width / 2, top, width, 20));
  }

  @Test
  void aLabelWithRoomKeepsIt() {
    var all =
        List.of(
            createLabelOver(100, 0, 200),
            createLabelOver(150, 20, 200),
            createLabelOver(300, 0, 200));
    assertEquals(new Box(0, 0, 200, 20), all.getFirst().fitAmong(all));
  }

  @Test
  void longLabelsMeetHalfwayBetweenTheirFaces() {
    var all = List.of(createLabelOver(100, 0, 200), createLabelOver(160, 5, 300));
    assertEquals(new Box(0, 0, 129, 20), all.getFirst().fitAmong(all));
    assertEquals(new Box(131, 5, 179, 20), all.getLast().fitAmong(all));
  }

  @Test
  void aLongLabelTakesTheRoomThatAShortOneLeaves() {
    var all = List.of(createLabelOver(100, 0, 200), createLabelOver(200, 0, 40));
    assertEquals(new Box(0, 0, 179, 20), all.getFirst().fitAmong(all));
  }

  @Test
  void noLabelsOverlapInAnyCrowd() {
    var random = new SplittableRandom(1);
    List<LabelLayout> all =
        Stream.generate(() ->
                createLabelOver(
                    random.nextDouble(900), random.nextDouble(300), random.nextDouble(20, 250)))
            .limit(80)
            .toList();
    List<Box> placed = all.stream().map(label -> label.fitAmong(all)).toList();
    for (int a = 0; a < placed.size(); a++) {
      for (int b = 0; b < a; b++) {
        assertEquals(0, placed.get(a).intersection(placed.get(b)).area());
      }
    }
  }
}
