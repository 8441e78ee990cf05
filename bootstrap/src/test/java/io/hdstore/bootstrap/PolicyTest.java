package io.hdstore.bootstrap;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
class PolicyTest extends PolicyCases {
  @TempDir Path folder;
  private Product product;

  @BeforeEach
  void start() throws Exception {
    product = new Product(folder);
    fill();
  }

  @AfterEach
  void stop() throws Exception {
    product.close();
  }

  @Override
  Web api() {
    return product.api();
  }

  @Override
  Path folder() {
    return folder;
  }
}
