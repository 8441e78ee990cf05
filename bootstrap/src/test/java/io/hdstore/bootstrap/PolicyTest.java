package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Door;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyTest extends PolicyCases {
  @TempDir Path scratch;
  private Program service;

  @BeforeEach
  void start() throws Exception {
    service = Program.serve(scratch, folder(), "HD_WARM_UP_ENABLED", "false").ready();
    fill();
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Override
  Web api() throws Exception {
    return new Web(service.url(Door.HTTP));
  }

  @Override
  Web health() throws Exception {
    return new Web(service.url(Door.HEALTH));
  }

  @Test
  void aPolicyWithNoUsersLetsNobodyPickAnotherName() throws Exception {
    run("policy", "set", "ann", "shared");
    run("user", "remove", "ann");
    run("user", "remove", "root");
    Web.assertError(api().query("FROM secret"), 401, "unauthenticated");

    run("policy", "clear", "ann");
    assertThat(api().query("FROM secret").statusCode()).isEqualTo(200);
  }

  @Override
  Path folder() {
    return scratch.resolve("data");
  }
}
