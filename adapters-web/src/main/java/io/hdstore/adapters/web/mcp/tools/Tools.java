package io.hdstore.adapters.web.mcp.tools;

import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.query.QueryLifecycle;
import tools.jackson.databind.JsonNode;

/** Runs tools, here or in another process. */
public interface Tools {
  /**
   * Returns the answer as a JSON object.
   *
   * @throws HdException with what the assistant can do about it
   */
  String call(Call call);

  /**
   * @param arguments already checked against the tool's schema
   * @param lifecycle its end stops the tool's statements
   */
  record Call(String tool, JsonNode arguments, Identity identity, QueryLifecycle lifecycle) {}
}
