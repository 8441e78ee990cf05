package io.hdstore.domain.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LikePatternTest {
  private final Random random = new Random(1);

  @Test
  void matchesAsARegularExpressionDoesWhateverLiesAroundTheText() {
    int matched = 0;
    for (int round = 0; round < 20_000; round++) {
      String pattern = word("aabé€%%%_", 7);
      String before = word("abé", 3);
      String text = word("aaabbcé€`", 24);
      int start = before.getBytes(UTF_8).length;
      byte[] bytes = (before + text + word("abé", 12)).getBytes(UTF_8);
      boolean expected = text.matches(pattern.replace("_", ".").replace("%", ".*"));

      assertThat(
              new LikePattern(pattern, false)
                  .matches(bytes, start, start + text.getBytes(UTF_8).length))
          .as("%s LIKE %s", text, pattern)
          .isEqualTo(expected);
      matched += expected ? 1 : 0;
    }
    assertThat(matched).isGreaterThan(1000);
  }

  private String word(String letters, int longest) {
    return random
        .ints(random.nextInt(longest + 1), 0, letters.length())
        .mapToObj(place -> letters.substring(place, place + 1))
        .collect(Collectors.joining());
  }
}
