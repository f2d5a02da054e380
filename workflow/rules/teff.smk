# Dayside effective temperatures, and the table and figures of Pass et al. (2019).

from dayside.papers.pass2019 import products as pass_products

add_products(pass_products.list_products(PLAN))
