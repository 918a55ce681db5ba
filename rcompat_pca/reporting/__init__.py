"""A fit or a verdict as one document, written as text, Markdown or HTML."""
