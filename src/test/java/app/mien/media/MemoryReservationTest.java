package app.mien.media;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.media.image.MemoryReservation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class MemoryReservationTest {
  @Test
  void aVeryLargeImageWaitsUntilAnotherIsClosedButAnOrdinaryOneDoesNot() throws Exception {
    var first = new BgrImage(ImageFixtures.createFace(), new MemoryReservation(1_200_000_000));
    var second =
        CompletableFuture.supplyAsync(
            () -> new MemoryReservation(1_200_000_000), Thread::startVirtualThread);
    assertThatThrownBy(() -> second.get(100, MILLISECONDS)).isInstanceOf(TimeoutException.class);
    CompletableFuture.runAsync(() -> new MemoryReservation(6 * 4032 * 3024).shrinkTo(0))
        .get(20, SECONDS);
    first.close();
    second.get(20, SECONDS).shrinkTo(0);
  }
}
