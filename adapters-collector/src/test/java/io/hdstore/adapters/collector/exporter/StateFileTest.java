package io.hdstore.adapters.collector.exporter;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFileTest {
  private static final Value.Address ROUTER = new Value.Address(0, 1);
  private static final Value.Address OTHER = new Value.Address(0, 2);

  /** An IPFIX message with template 256: bytes and packets, of four bytes each. */
  private static final byte[] TEMPLATE =
      HexFormat.of()
          .parseHex("000a0020000000000000000000000001" + "00020010010000020001000400020004");

  @TempDir Path folder;

  @Test
  void aHarmedFileGivesItsTemplatesAsTheyWereOrNone() throws IOException {
    Path file = folder.resolve("hdstore.templates");
    new StateFile(file, thatHeard(ROUTER)).save();
    byte[] sound = Files.readAllBytes(file);
    List<?> templates = restored(file);
    assertThat(templates).hasSize(1);

    for (int at = 0; at < sound.length; at++) {
      byte[] flipped = sound.clone();
      flipped[at] ^= (byte) (1 << (at % 8));
      for (byte[] harmed : List.of(flipped, Arrays.copyOf(sound, at))) {
        Files.write(file, harmed);
        assertThat(restored(file)).as("byte %d", at).isIn(templates, List.of());
      }
    }
  }

  private static List<?> restored(Path file) {
    Exporters exporters = thatHeard(OTHER);
    new StateFile(file, exporters).restore();
    return exporters.takeUnsaved().getOrDefault(ROUTER, List.of());
  }

  private static Exporters thatHeard(Value.Address sender) {
    var exporters =
        new Exporters(new ExporterRules(List.of(), List.of(), ExporterRules.DEFAULT_MAX_AGE));
    byte[] data = Arrays.copyOf(TEMPLATE, TEMPLATE.length + Wire.SLACK);
    exporters.receive(sender, new Datagram(data, TEMPLATE.length, 1, 0), () -> null);
    return exporters;
  }
}
