{ Includes the operators: their declarations, or, if WithBodies is defined, their bodies. }

{$define Sign := +}{$define Operate := BCDAdd}{$define Exact := Sum}{$I operation.inc}
{$define Sign := -}{$define Operate := BCDSubtract}{$define Exact := Difference}{$I operation.inc}
{$define Sign := *}{$define Operate := BCDMultiply}{$define Exact := Product}{$I operation.inc}
{$define Sign := /}{$define Operate := BCDDivide}{$define Exact := Quotient}{$I operation.inc}

{$define FromOther := IntegerToBCD(Value)}{$define ToOther := BCDToInteger(Value)}
{$define TOther := ShortInt}{$I assignment.inc}
{$define TOther := SmallInt}{$I assignment.inc}
{$define TOther := LongInt}{$I assignment.inc}
{$define TOther := Int64}{$I assignment.inc}
{$define TOther := Byte}{$I assignment.inc}
{$define TOther := Word}{$I assignment.inc}
{$define TOther := LongWord}{$I assignment.inc}
{$define FromOther := StrToBCD(IntToStr(Value))}{$define ToOther := AsQWord(Value)}
{$define TOther := QWord}{$I assignment.inc}
{$define FromOther := DoubleToBCD(Value)}{$define ToOther := BCDToDouble(Value)}
{$define TOther := Single}{$I assignment.inc}
{$define TOther := Double}{$I assignment.inc}
{$define TOther := Extended}{$I assignment.inc}
{$define FromOther := CurrToBCD(Value)}{$define ToOther := AsCurrency(Value)}
{$define TOther := Currency}{$I assignment.inc}
{$define FromOther := StrToBCD(Value)}{$define ToOther := BCDToStr(Value)}
{$define TOther := ShortString}{$I assignment.inc}
{$define TOther := AnsiString}{$I assignment.inc}
