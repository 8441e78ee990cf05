package io.hdstore.adapters.duckdb.traces;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A trace that ends early loads as far as it goes. One that is damaged before its end does not. */
class BrokenTracesTest {
  @TempDir Path folder;

  @Test
  void aTextCutAnywhereGivesItsWholeEvents() throws IOException {
    String text = "[\n" + events(0, 2) + "]";
    List<Map<String, String>> all = Read.of(folder, text).events();
    for (int length = 0; length < text.length(); length++) {
      String kept = text.substring(0, length);
      Read read = Read.of(folder, kept + List.of("", "\0\0\0", "\n").get(length % 3));

      assertThat(read.events()).as(kept).isEqualTo(all.subList(0, wholeEvents(kept)));
      assertThat(read.notices())
          .as(kept)
          .singleElement()
          .asString()
          .containsAnyOf("cut off", "empty");
    }
  }

  @Test
  void gzipCutAnywhereGivesWhatTheJdkCanUnpackWhateverZerosFollow() throws IOException {
    byte[] first = events(0, 20).getBytes(UTF_8);
    byte[] packed = Read.gzip(first, events(20, 25).getBytes(UTF_8));
    List<Map<String, String>> all = Read.of(folder, packed).events();
    int endOfFirst = Read.gzip(first).length;
    for (int length = 1; length < packed.length; length++) {
      byte[] kept = Arrays.copyOf(packed, length);
      if (kept[length - 1] != 0) {
        Read read = Read.of(folder, Arrays.copyOf(kept, length + (length % 2) * 500));

        assertThat(read.events()).isEqualTo(all.subList(0, wholeEvents(unpacked(kept))));
        if (Math.abs(length - endOfFirst) > 4 && length < packed.length - 4) {
          assertThat(read.notices())
              .as("%d bytes", length)
              .singleElement()
              .asString()
              .contains("cut off");
        }
      }
    }
    assertThat(all).hasSize(25);
  }

  @Test
  void wholeTracesGetNoNotice() throws IOException {
    byte[] text = events(0, 3).getBytes(UTF_8);
    for (byte[] content :
        List.of(text, Read.gzip(text), Read.gzip(new byte[0], text, new byte[0]))) {
      assertThat(Read.of(folder, content).events()).hasSize(3);
      assertThat(Read.of(folder, content).notices()).isEmpty();
    }
  }

  @Test
  void aCrashedFileMayBeGzippedWithItsZeros() throws IOException {
    byte[] text = (events(0, 3) + "{\"id\":3,\"na").getBytes(UTF_8);
    Read read = Read.of(folder, Read.gzip(Arrays.copyOf(text, 17 << 20)));

    assertThat(read.events()).hasSize(3);
    assertThat(read.notices()).singleElement().asString().contains("cut off at line 4");
  }

  @Test
  void damageBeforeTheEndNamesItsLine() {
    String before = events(0, 2000);
    Map.of(
            "{\"id\":7,\"na\n",
            "breaks off",
            "\0".repeat(300_000),
            "breaks off",
            "{\"id\":7,\"na",
            "not valid JSON",
            "{\"ts\":1,\"dur\":1.2.3}\n",
            "not valid JSON at \"1.2.3}\"",
            "Segmentation fault\n",
            "not valid JSON at \"Segmentation fault\"",
            "{\"name\":\"x\"}\n",
            "has no ts",
            "{\"ts\":\"soon\"}\n",
            "\"soon\", is not a time",
            "{\"ts\":1,\"a\":" + "[".repeat(200),
            "nested more than 100 deep",
            "{\"ts\":1,\"a\":\"" + "x".repeat(17 << 20),
            "longer than 16 MiB")
        .forEach(
            (damage, reason) ->
                assertThatThrownBy(() -> Read.of(folder, before + damage + events(0, 2)))
                    .hasMessageContaining("line 2001: ")
                    .hasMessageContaining(reason));
  }

  @Test
  void damageToAnyGzipMemberIsAnError() throws IOException {
    byte[] first = events(0, 20).getBytes(UTF_8);
    int second = Read.gzip(first).length;
    for (int at : List.of(second / 2, second - 6, second, second + 1, second + 60)) {
      byte[] packed = Read.gzip(first, first, first);
      packed[at] ^= 0x55;

      assertThatThrownBy(() -> Read.of(folder, packed)).hasMessageContaining("t.pfw, line ");
    }
  }

  private static String events(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            id ->
                "{\"id\":%d,\"name\":\"r\\u00e9\",\"ts\":%d,\"args\":{\"a\":[true],\"b\":-1.5e3}}\n"
                    .formatted(id, id * 7919))
        .collect(Collectors.joining());
  }

  private static int wholeEvents(String text) {
    return text.split("}}", -1).length - 1;
  }

  private static String unpacked(byte[] cut) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(cut))) {
      in.transferTo(text);
    } catch (IOException _) {
      // What came before the cut is the answer.
    }
    return text.toString(UTF_8);
  }
}
