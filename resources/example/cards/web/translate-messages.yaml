goal: Draft Welsh versions of the sample messages, to test the layout with longer text
ticket: WEB-230
data_class: synthetic
side_effect: local_write
files: [web/fixtures/messages.json]
