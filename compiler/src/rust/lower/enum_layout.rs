//! Chooses how an enum records its variant: not at all, in a niche of its largest variant, or in a tag of its own.

use super::layout::{Layout, LayoutRef, Niche, Order, Piece, Tag, Variant, scalar_type};
use crate::ir::Type;
use crate::rust::hir::Representation;
use crate::rust::ty::Ty;

pub fn choose(ty: Ty, variants: &[Vec<LayoutRef>], discriminants: &[i128], representation: Representation) -> Layout {
    if representation.c || representation.integer.is_some() {
        return tagged(ty, variants, discriminants, representation);
    }
    let plain: Vec<Variant> =
        variants.iter().map(|fields| Variant::arrange(fields, 0, Order::WidestFirst, u32::MAX)).collect();
    // A variant that cannot exist still needs room for the fields that are built before the impossible one.
    let present: Vec<usize> = (0..plain.len()).filter(|&at| plain[at].is_inhabited || plain[at].end() > 0).collect();
    if present.len() <= 1 {
        let niche = present.first().and_then(|&only| plain[only].niche());
        return Layout { niche, ..Layout::holding(ty, plain, None, representation) };
    }
    let tagged = tagged(ty, variants, discriminants, representation);
    match in_niche(ty, plain, &present, representation) {
        Some(compact) if compact.size < tagged.size => compact,
        _ => tagged,
    }
}

fn tagged(ty: Ty, variants: &[Vec<LayoutRef>], discriminants: &[i128], representation: Representation) -> Layout {
    let lowest = discriminants.iter().copied().min().unwrap_or(0);
    let highest = discriminants.iter().copied().max().unwrap_or(0);
    let is_signed = lowest < 0;
    let holds_all = |ty: &Type| {
        let limit = 1i128 << (ty.bits() - u32::from(is_signed));
        lowest >= -limit && highest < limit
    };
    let tag_type = match representation.integer {
        Some(integer) => scalar_type(integer),
        None if representation.c => Type::I32,
        None => [Type::I8, Type::I16, Type::I32].into_iter().find(holds_all).unwrap_or(Type::I64),
    };
    let mut start = tag_type.bytes();
    if representation.c {
        start = variants.iter().flatten().fold(start, |start, field| start.max(u64::from(field.align)));
    }
    let order =
        if representation.c || representation.integer.is_some() { Order::Declared } else { Order::NarrowestFirst };
    let arranged = variants.iter().zip(discriminants).map(|(fields, &discriminant)| Variant {
        tag: discriminant as u64 & tag_type.mask(),
        ..Variant::arrange(fields, start, order, u32::MAX)
    });
    let piece = Piece { offset: 0, ty: tag_type };
    let count = tag_type.mask().saturating_sub(highest.wrapping_sub(lowest) as u64);
    let niche = Niche { piece, start: (highest as u64).wrapping_add(1) & tag_type.mask(), count };
    let tag = Tag { piece, is_signed, untagged: None };
    Layout { niche: (count > 0).then_some(niche), ..Layout::holding(ty, arranged.collect(), Some(tag), representation) }
}

/// The other variants take consecutive tags, by their index, and must fit before or after the niche.
fn in_niche(ty: Ty, mut variants: Vec<Variant>, present: &[usize], representation: Representation) -> Option<Layout> {
    let largest = present.iter().copied().max_by_key(|&index| variants[index].end())?;
    let niche = variants[largest].niche()?;
    let others: Vec<usize> = present.iter().copied().filter(|&index| index != largest).collect();
    let (first, last) = (others[0], others[others.len() - 1]);
    let used = (last - first + 1) as u64;
    let count = niche.count.checked_sub(used)?;
    let mask = niche.piece.ty.mask();
    for (index, variant) in variants.iter_mut().enumerate() {
        if index != largest && variant.end() > niche.piece.offset {
            let fields: Vec<LayoutRef> = variant.fields.iter().map(|field| field.layout).collect();
            *variant = Variant::arrange(&fields, niche.piece.end(), Order::NarrowestFirst, u32::MAX);
        }
        variant.tag = niche.start.wrapping_add(index as u64).wrapping_sub(first as u64) & mask;
    }
    let tag = Tag { piece: niche.piece, is_signed: false, untagged: Some(largest as u32) };
    let rest = Niche { piece: niche.piece, start: niche.start.wrapping_add(used) & mask, count };
    Some(Layout { niche: (count > 0).then_some(rest), ..Layout::holding(ty, variants, Some(tag), representation) })
}
