package io.hdstore.bootstrap;

import io.hdstore.bootstrap.command.Environment;
import io.hdstore.bootstrap.command.OneShotRunner;
import io.hdstore.bootstrap.command.Stop;
import io.hdstore.bootstrap.command.Streams;
import io.hdstore.bootstrap.settings.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The beans, with no scanning and no auto-configuration. All are cheap to make: a command opens the
 * store and the listeners only when it runs, and only if it needs them.
 */
@Configuration(proxyBeanMethods = false)
class Wiring {
  @Bean
  Settings settings() {
    return Settings.of(System.getenv());
  }

  @Bean
  Streams streams() {
    return Streams.standard();
  }

  @Bean(destroyMethod = "")
  Stop stop() {
    return new Stop();
  }

  @Bean
  OneShotRunner runner(Settings settings, Streams streams, Stop stop) {
    return new OneShotRunner(new Environment(settings, streams, stop));
  }
}
