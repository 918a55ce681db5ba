"""Writes fixtures/messy/clean.csv as the .xls and .ods workbooks of fixtures/formats. Needs xlwt and odfpy."""

import pandas as pd
import xlwt

table = pd.read_csv("fixtures/messy/clean.csv")
table.to_excel("fixtures/formats/clean.ods", index=False, startrow=1, startcol=1)

book = xlwt.Workbook()
sheet = book.add_sheet("Sheet1")
for row, cells in enumerate([table.columns.tolist(), *table.to_numpy().tolist()]):
    for column, cell in enumerate(cells):
        sheet.write(row, column, cell)
book.save("fixtures/formats/clean.xls")
