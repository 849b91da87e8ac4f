{ Includes the helpers of the simple types: their declarations, or, if WithBodies is defined,
  their bodies. NativeInt and NativeUInt are served by those of Int64 and QWord. }

{$define THelper := TByteHelper}{$define THelped := Byte}{$I integer_helper.inc}
{$define THelper := TShortIntHelper}{$define THelped := ShortInt}{$I integer_helper.inc}
{$define THelper := TSmallIntHelper}{$define THelped := SmallInt}{$I integer_helper.inc}
{$define THelper := TWordHelper}{$define THelped := Word}{$I integer_helper.inc}
{$define THelper := TCardinalHelper}{$define THelped := Cardinal}{$I integer_helper.inc}
{$define THelper := TIntegerHelper}{$define THelped := Integer}{$I integer_helper.inc}
{$define THelper := TInt64Helper}{$define THelped := Int64}{$I integer_helper.inc}
{$define THelper := TQWordHelper}{$define THelped := QWord}{$I integer_helper.inc}

{$define THelper := TBooleanHelper}{$define THelped := Boolean}{$I boolean_helper.inc}
{$define THelper := TByteBoolHelper}{$define THelped := ByteBool}{$I boolean_helper.inc}
{$define THelper := TWordBoolHelper}{$define THelped := WordBool}{$I boolean_helper.inc}
{$define THelper := TLongBoolHelper}{$define THelped := LongBool}{$I boolean_helper.inc}

{$define THelpedBits := DWord}{$define FractionBits := 23}
{$define LeastHelped := 1.4012984643248170709E-45}{$define GreatestHelped := 3.4028234663852886E38}
{$define THelper := TSingleHelper}{$define THelped := Single}{$I float_helper.inc}

{$define THelpedBits := QWord}{$define FractionBits := 52}
{$define LeastHelped := 4.9406564584124654E-324}{$define GreatestHelped := 1.7976931348623157E308}
{$define THelper := TDoubleHelper}{$define THelped := Double}{$I float_helper.inc}
{$define THelper := TExtendedHelper}{$define THelped := Extended}{$I float_helper.inc}
