package io.hdstore.adapters.web.mcp;

import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.query.QueryLifecycle;
import org.jspecify.annotations.Nullable;

/**
 * Who sent a message.
 *
 * @param session tells one user's clients apart, or is null if nothing does
 * @param lifecycle ends when nobody waits for the answer
 */
record Caller(Identity identity, @Nullable String session, QueryLifecycle lifecycle) {}
