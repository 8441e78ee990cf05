package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeoTest {
  @TempDir Path folder;

  @Test
  void eachFactComesFromTheFileThatHasItAsTheFileIsNow() throws Exception {
    Path countries =
        new Mmdb(6)
            .add("192.0.2.0", 24, Map.of("country", Map.of("iso_code", "NO")))
            .add("2001:db8::", 32, Map.of("country", Map.of("iso_code", "NZ")))
            .write(folder.resolve("countries.mmdb"));
    // The first 32 bits of 2001:db8:: are 32.1.13.184.
    Path systems =
        new Mmdb(4)
            .add(
                "32.0.0.0",
                8,
                Map.of(
                    "autonomous_system_number",
                    64_500,
                    "autonomous_system_organization",
                    "Example"))
            .write(folder.resolve("systems.mmdb"));
    try (Loaded store = new Loaded(folder, "HD_GEOIP_FILES", countries + "," + systems)) {
      store.load(
          "flows",
"""
time,ip
1700000000,192.0.2.9
1700000001,2001:db8::1
1700000002,32.0.0.1
1700000003,
""");

      assertThat(
              store.rows(
                  "SELECT ip_country(ip), ip_asn(ip) + 1, ip_as_name(ip) FROM flows ORDER BY time"))
          .containsExactly("NO,,", "NZ,,", ",64501,Example", ",,");
      assertThat(
              store.rows(
                  "SELECT ip_country(ip), count(*) FROM flows WHERE ip_asn(ip) IS NULL GROUP BY 1"
                      + " ORDER BY 1"))
          .containsExactly("NO,1", "NZ,1", ",1");

      new Mmdb(6)
          .add("192.0.2.0", 25, Map.of("country_code", "SE", "asn", "AS64501"))
          .write(countries);
      assertThat(store.rows("SELECT ip_country('192.0.2.9'), ip_asn('192.0.2.9')"))
          .containsExactly("SE,64501");

      Files.writeString(countries, "<html>Not found</html>");
      assertThat(store.error("SELECT ip_country('192.0.2.9')"))
          .contains("countries.mmdb", "not a sound .mmdb");
    }
  }

  @Test
  void aFactThatNoFileHasIsAnErrorThatNamesTheSetting() throws Exception {
    Path countries =
        new Mmdb(4)
            .add("192.0.2.0", 24, Map.of("country_code", "NO"))
            .write(folder.resolve("c.mmdb"));
    try (Loaded store = new Loaded(folder, "HD_GEOIP_FILES", countries.toString())) {
      assertThat(store.error("SELECT ip_asn('192.0.2.9')")).contains("ip_asn", "HD_GEOIP_FILES");
    }
  }
}
