package io.hdstore.interchange.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SealTest {
  private static final Path FILE = Path.of("hdstore.policies");
  private static final String TEXT = "{\"users\": {\"zoë\": {}}}\n";

  @Test
  void everyCutAndEveryFlippedBitIsAnErrorThatNamesTheFile() {
    byte[] sound = Seal.on(TEXT).getBytes(StandardCharsets.UTF_8);
    assertThat(Seal.open(FILE, sound)).isEqualTo(TEXT);

    for (int bit = 0; bit < 8 * sound.length; bit++) {
      byte[] flipped = sound.clone();
      flipped[bit / 8] ^= (byte) (1 << (bit % 8));
      for (byte[] harmed : List.of(flipped, Arrays.copyOf(sound, bit / 8))) {
        assertThatThrownBy(() -> Seal.open(FILE, harmed)).hasMessageContaining(FILE.toString());
      }
    }
  }
}
