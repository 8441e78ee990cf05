/** The client of the proxy's HTTP API. */
@NullMarked
package io.hdstore.adapters.proxy.http;

import org.jspecify.annotations.NullMarked;
