package io.hdstore.adapters.web.console;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.adapters.web.server.Workers;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.util.DigestUtils;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;

/** Serves the console's page, its modules, and the few files that it uses of two WebJars. */
public final class Assets {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
  private static final String OWN_FOLDER = "io/hdstore/adapters/web/console/site/";
  private static final Pattern OWN_FILE = Pattern.compile("([a-z-]+/)?[a-z-]+\\.([a-z]+)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html;charset=utf-8",
          "js", "text/javascript;charset=utf-8",
          "css", "text/css;charset=utf-8",
          "graphql", "text/plain;charset=utf-8",
          "svg", "image/svg+xml");
  private static final Map<String, WebJarFile> LIBRARIES =
      Map.of(
          "lib/uplot.js", new WebJarFile("uplot", "dist/uPlot.esm.js"),
          "lib/uplot.css", new WebJarFile("uplot", "dist/uPlot.min.css"),
          "lib/ace.js", new WebJarFile("ace-builds", "src-min-noconflict/ace.js"),
          "lib/ace-sql.js", new WebJarFile("ace-builds", "src-min-noconflict/mode-sql.js"),
          "lib/ace-tools.js",
              new WebJarFile("ace-builds", "src-min-noconflict/ext-language_tools.js"),
          "lib/ace.css", new WebJarFile("ace-builds", "css/ace.css"));

  private final Workers workers;

  private record WebJarFile(String artifact, String path) {
    String resource() throws IOException {
      Properties pom =
          PropertiesLoaderUtils.loadAllProperties(
              "META-INF/maven/org.webjars.npm/" + artifact + "/pom.properties");
      return "META-INF/resources/webjars/"
          + artifact
          + "/"
          + pom.getProperty("version")
          + "/"
          + path;
    }
  }

  public Assets(Workers workers) {
    this.workers = workers;
  }

  public RouterFunction<ServerResponse> routes() {
    return new Routes()
        .add(HttpMethod.GET, Access.FRONT_PAGE, request -> serve("index.html", request))
        .add(
            HttpMethod.GET,
            "/console/{*file}",
            request -> serve(request.pathVariable("file").replaceFirst("/", ""), request))
        .build();
  }

  private Mono<ServerResponse> serve(String name, ServerRequest request) {
    return workers.respond(reply -> write(name, request, reply));
  }

  private static void write(String name, ServerRequest request, Reply reply) throws IOException {
    Matcher parts = OWN_FILE.matcher(name);
    String type = parts.matches() ? TYPES.get(parts.group(2)) : null;
    WebJarFile library = LIBRARIES.get(name);
    var file = new ClassPathResource(library == null ? OWN_FOLDER + name : library.resource());
    if (type == null || !file.exists()) {
      throw new ResponseStatusException(HttpStatus.NOT_FOUND);
    }
    byte[] content = file.getContentAsByteArray();
    String tag = '"' + DigestUtils.md5DigestAsHex(content) + '"';
    HttpHeaders headers = reply.headers();
    headers.set(HttpHeaders.CONTENT_TYPE, type);
    headers.set("Content-Security-Policy", POLICY);
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    headers.set("Referrer-Policy", "same-origin");
    headers.setCacheControl("private, no-cache");
    headers.setETag(tag);
    if (request.headers().asHttpHeaders().getIfNoneMatch().contains(tag)) {
      reply.status(HttpStatus.NOT_MODIFIED);
    } else {
      reply.write(content);
    }
  }
}
