# The scorecard and the manuscript. This file follows both papers', whose products it quotes.

from dayside.papers import products as manuscript_products

add_products(manuscript_products.list_products(PLAN, list(TARGETS["all"])))
