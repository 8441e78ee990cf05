/** The tools that an assistant may call, apart from the protocol that carries them. */
@NullMarked
package io.hdstore.adapters.web.mcp.tools;

import org.jspecify.annotations.NullMarked;
