package io.hdstore.bootstrap;

import io.hdstore.application.fault.Faults;
import io.hdstore.bootstrap.command.OneShotRunner;
import io.hdstore.bootstrap.command.Stop;
import java.util.List;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;

/** Runs one command and exits with its status. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (args.length == 0 || !args[0].matches("serve|demo")) {
      Faults.keepWith(new FaultFile()::keep);
    }
    int status;
    try (ConfigurableApplicationContext context = start()) {
      status = context.getBean(OneShotRunner.class).run(List.of(args));
    }
    System.exit(status);
  }

  static ConfigurableApplicationContext start() {
    SpringApplication application = new SpringApplication(Wiring.class);
    application.setWebApplicationType(WebApplicationType.NONE);
    application.setBannerMode(Banner.Mode.OFF);
    application.setLogStartupInfo(false);
    application.setRegisterShutdownHook(false);
    // Boot's own listeners would read an application.properties from the working directory.
    application.setListeners(List.of());
    application.setInitializers(List.of());
    ConfigurableApplicationContext context = application.run();
    context.getBean(Stop.class).listenForSignals();
    return context;
  }
}
