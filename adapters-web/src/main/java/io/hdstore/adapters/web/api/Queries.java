package io.hdstore.adapters.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlService;
import io.hdstore.interchange.answer.Answer;
import io.hdstore.interchange.answer.AnswerFormat;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Answers {@code POST /v1/query}. */
public final class Queries {
  /** Repeated for each notice, percent-encoded, for the formats that have no place for them. */
  public static final String NOTICE_HEADER = "Hd-Notice";

  private static final int MAX_NOTICE_CHARACTERS = 6000;

  private final SqlService sql;
  private final Workers workers;

  Queries(SqlService sql, Workers workers) {
    this.sql = sql;
    this.workers = workers;
  }

  Mono<ServerResponse> answer(ServerRequest request) {
    AnswerFormat format = accepted(request);
    Identity identity = Access.identity(request);
    return workers.respond(request, (body, reply) -> write(identity, body, format, reply));
  }

  private void write(Identity identity, byte[] body, AnswerFormat format, Reply reply)
      throws IOException {
    String script = script(Json.parse(body));
    try (Answer answer = Answer.to(script, sql, identity, reply.lifecycle())) {
      reply.headers().set(HttpHeaders.CONTENT_TYPE, format.contentType());
      addNotices(answer.notices(), reply.headers());
      answer.write(format, reply);
    }
  }

  private static String script(JsonNode request) {
    String script = Json.text(request, "sql");
    String snapshot = Json.optionalText(request, "snapshot");
    if (snapshot == null) {
      return script;
    }
    Hold.checkId(snapshot);
    return "SET hd_snapshot = '" + snapshot + "'; " + script;
  }

  /** Clients and gateways limit the size of headers, so long notices are left out and counted. */
  private static void addNotices(List<String> notices, HttpHeaders headers) {
    int room = MAX_NOTICE_CHARACTERS;
    for (int i = 0; i < notices.size(); i++) {
      String encoded = URLEncoder.encode(notices.get(i), UTF_8).replace('+', ' ');
      room -= encoded.length();
      if (room < 0) {
        headers.add(NOTICE_HEADER, (notices.size() - i) + " more notices are in the JSON format");
        return;
      }
      headers.add(NOTICE_HEADER, encoded);
    }
  }

  private static AnswerFormat accepted(ServerRequest request) {
    List<MediaType> wishes;
    try {
      wishes = new ArrayList<>(request.headers().accept());
    } catch (InvalidMediaTypeException e) {
      throw notAcceptable();
    }
    if (wishes.isEmpty()) {
      return AnswerFormat.JSON;
    }
    wishes.removeIf(wish -> wish.getQualityValue() == 0);
    wishes.sort(
        Comparator.comparingDouble((MediaType wish) -> -wish.getQualityValue())
            .thenComparing(MediaType::isWildcardSubtype));
    for (MediaType wish : wishes) {
      for (AnswerFormat format : AnswerFormat.values()) {
        if (wish.includes(MediaType.parseMediaType(format.contentType()))) {
          return format;
        }
      }
    }
    throw notAcceptable();
  }

  private static ResponseStatusException notAcceptable() {
    return new ResponseStatusException(
        HttpStatus.NOT_ACCEPTABLE,
        Arrays.stream(AnswerFormat.values())
            .map(AnswerFormat::contentType)
            .collect(Collectors.joining(", ", "Accept must allow one of: ", "")));
  }
}
