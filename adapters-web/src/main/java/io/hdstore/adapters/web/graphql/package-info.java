/** What the GraphQL doors share: the HTTP exchange, scalars, limits and errors. */
@NullMarked
package io.hdstore.adapters.web.graphql;

import org.jspecify.annotations.NullMarked;
