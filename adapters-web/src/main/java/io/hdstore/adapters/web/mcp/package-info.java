/** The Model Context Protocol, over HTTP and over standard input and output. */
@NullMarked
package io.hdstore.adapters.web.mcp;

import org.jspecify.annotations.NullMarked;
