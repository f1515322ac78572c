site_name: Storefront handbook
nav:
  - Checkout: checkout.md
  - Releases: releases.md
