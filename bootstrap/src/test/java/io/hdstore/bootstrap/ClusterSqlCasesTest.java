package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Door;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The SQL cases through a cluster's door, with each record a write of its own. */
class ClusterSqlCasesTest extends SqlCasesTest {
  private SharedCluster cluster;

  @Override
  Function<Door, URI> serve(Path scratch) throws Exception {
    cluster = SharedCluster.empty();
    for (String dataset : List.of("events", "kinds")) {
      Path schema = Path.of("src/test/resources", dataset + ".json");
      assertThat(cluster.api().post("/v1/datasets", Files.readString(schema)).statusCode())
          .isEqualTo(201);
      List<String> lines = Files.readAllLines(schema.resolveSibling(dataset + ".csv"));
      for (String line : lines.subList(1, lines.size())) {
        String csv = lines.getFirst() + "\n" + line + "\n";
        String path = "/v1/datasets/" + dataset + "/records";
        assertThat(cluster.api().post(path, csv, "Content-Type", "text/csv").body())
            .contains("\"records\":1");
      }
    }
    return door -> cluster.member("door").url(door.title());
  }

  @Override
  List<Path> folders() {
    return List.of(cluster.folder("door"));
  }
}
