package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** What a held snapshot promises, in one process and in a cluster. */
abstract class SnapshotCases {
  abstract Web api();

  @Test
  void aSnapshotSeesNeitherLaterWritesNorDeletes() throws Exception {
    create("kept");
    add("kept", 6);
    String snapshot = take("");
    add("kept", 6);
    String delete = "{\"change\": \"delete\", \"field\": \"timestamp\", \"before\": 1700000060}";
    assertThat(api().post("/v1/datasets/kept/changes", delete).statusCode()).isEqualTo(200);

    String sql = "SELECT count(*), min(timestamp) FROM kept";
    assertThat(api().lines(sql)).containsExactly("24,1700000090");
    assertThat(api().lines("SET hd_snapshot = '" + snapshot + "'; " + sql))
        .containsExactly("24,1700000000");
    assertThat(Web.json(query(snapshot, sql)).at("/rows/0/1").asLong()).isEqualTo(1700000000);
    assertThat(renew(snapshot).statusCode()).isEqualTo(200);

    release(snapshot);
    assertThat(Web.assertError(query(snapshot, sql), 410, "snapshot_lost")).contains(snapshot);
    Web.assertError(renew(snapshot), 410, "snapshot_lost");
    release(snapshot);
  }

  void create(String dataset) throws Exception {
    String schema = Files.readString(Fixtures.SCHEMA).replace("events", dataset);
    assertThat(api().post("/v1/datasets", schema).statusCode()).isEqualTo(201);
  }

  void add(String dataset, int writes) throws Exception {
    for (int write = 0; write < writes; write++) {
      String records = Files.readString(Fixtures.EVENTS);
      assertThat(api().post("/v1/datasets/" + dataset + "/records", records).statusCode())
          .isEqualTo(200);
    }
  }

  String take(String body, String... login) throws Exception {
    HttpResponse<String> response = api().post("/v1/snapshots", body, login);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(201);
    return Web.json(response).path("snapshot").asString();
  }

  HttpResponse<String> query(String snapshot, String sql, String... login) throws Exception {
    String body = JsonMapper.shared().writeValueAsString(Map.of("snapshot", snapshot, "sql", sql));
    return api().post("/v1/query", body, login);
  }

  HttpResponse<String> renew(String snapshot, String... login) throws Exception {
    return api().post("/v1/snapshots/" + snapshot + "/renew", "", login);
  }

  void release(String snapshot, String... login) throws Exception {
    assertThat(Web.send(api().request("/v1/snapshots/" + snapshot, login).DELETE()).statusCode())
        .isEqualTo(200);
  }
}
