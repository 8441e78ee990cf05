/** GraphQL over any dataset: a schema made from the datasets, whose fields become SQL. */
@NullMarked
package io.hdstore.adapters.web.graphql.generic;

import org.jspecify.annotations.NullMarked;
