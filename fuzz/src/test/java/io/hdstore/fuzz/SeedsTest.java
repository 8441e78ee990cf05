package io.hdstore.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Keeps the targets working: a seed that is refused would leave the fuzzer at the door. */
class SeedsTest {
  @ParameterizedTest
  @FieldSource("io.hdstore.fuzz.Targets#NAMES")
  void everySeedIsAccepted(String name, @TempDir Path folder) throws IOException {
    Target target = Targets.named(name, folder);
    List<byte[]> seeds = target.seeds();
    assertThat(seeds).isNotEmpty();
    for (int i = 0; i < seeds.size(); i++) {
      assertThat(target.accepts(seeds.get(i))).as("seed %d of %s", i, name).isTrue();
    }
    Limits.check(target, seeds.getFirst());
  }

  @Test
  void aLargeAllocationIsAFinding() {
    Target wasteful =
        new Target() {
          @Override
          public List<byte[]> seeds() {
            return List.of();
          }

          @Override
          public boolean accepts(byte[] input) {
            return Arrays.copyOf(input, 9 << 20)[0] == 0;
          }
        };
    assertThatThrownBy(() -> Limits.check(wasteful, new byte[1])).hasMessageContaining("allocated");
  }
}
