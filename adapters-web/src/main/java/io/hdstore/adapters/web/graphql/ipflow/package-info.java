/** The IP-flow GraphQL door: the traffic use case as a schema. */
@NullMarked
package io.hdstore.adapters.web.graphql.ipflow;

import org.jspecify.annotations.NullMarked;
