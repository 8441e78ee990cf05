package io.hdstore.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.column.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A file of separated cells. It gives cells that lie in their buffer, or a {@link Refusal}. */
record CsvTarget(Path file) implements Target {
  @Override
  public List<byte[]> seeds() {
    return Stream.of(
            "time,host,note\n1,10.0.0.1,\"say \"\"hi\"\",\nthen go\"\n2, ::1 ,\n",
            "\ufeffsep=;\r\n\"a\";\"b\"\r\n\"1,5\";\"\"\r\n",
            "Flows of Monday\n\na\tb\tc\r1\t2\t3\r4\t5\t6",
"""
#separator \\x09
#unset_field\t-
#path\tconn
#fields\tts\tuid
#types\ttime\tstring
1.5\tC1
#close\t2027
""",
            "version account-id srcaddr dstaddr start end\n2 1 10.0.0.1 10.0.0.2 5 6\n",
            "10.0.0.0/8\n2001:db8::/32\n",
            "a,".repeat(40) + "b\n" + "12,".repeat(40) + "3\n")
        .map(text -> text.getBytes(UTF_8))
        .toList();
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    try (Source source =
        new LocalFileReader().open(Files.write(file, input), "table.csv", FileFormat.CSV)) {
      for (SourceRows rows = source.next(); rows != null; rows = source.next()) {
        for (SourceColumn column : rows.columns()) {
          if (column.values() instanceof Column.Bytes cells) {
            for (int row = 0; row < rows.size(); row++) {
              Objects.checkFromToIndex(cells.starts()[row], cells.ends()[row], cells.data().length);
            }
          }
        }
      }
      return true;
    } catch (Refusal refusal) {
      return false;
    }
  }
}
