"""The web calculator, a Shiny app. It reads forms and lays out what the library returns. Start at `app`."""
