//! Lowers the intrinsics that depend on Rust's types, and hands the others to the IR's table.

use super::calls::Output;
use super::emitter::{Emitter, Flow, Memory, Place, Scalars};
use super::layout::LayoutRef;
use crate::ir::intrinsics::{Intrinsic, Lowering, Scalar, TypedOp};
use crate::ir::{Type, Value};
use crate::rust::ty::{List, Ty};

impl Emitter<'_, '_, '_> {
    pub fn intrinsic(
        &mut self,
        intrinsic: &Intrinsic,
        generics: List,
        args: &[Place],
        output: Output,
    ) -> Flow<Scalars> {
        let subject = self.program.layout(generics.first().copied().unwrap_or(Ty::USIZE));
        let pieces = subject.scalar_pieces();
        let piece = match intrinsic.lowering {
            Lowering::Typed(TypedOp::Offset | TypedOp::SliceFromParts) if !subject.is_sized => None,
            Lowering::Typed(op) => return self.typed_intrinsic(op, subject, args, output),
            _ => pieces.first().filter(|piece| pieces.len() == 1 && intrinsic.accepts(piece.ty)),
        };
        let Some(piece) = piece else {
            let message =
                format!("`{}` of `{}` is not supported", intrinsic.name, self.program.types.display(subject.ty));
            self.program.fail(self.program.span, message);
            return self.unreachable();
        };
        let values: Vec<Value> = args.iter().map(|&arg| self.scalar(arg)).collect();
        let scalar = Scalar { ty: piece.ty, signed: subject.ty.is_signed() };
        let result = intrinsic.emit(self.program.module, &mut self.builder, &values, scalar);
        Ok(result.map_or(Scalars::NONE, Scalars::one))
    }

    fn typed_intrinsic(&mut self, op: TypedOp, subject: LayoutRef, args: &[Place], output: Output) -> Flow<Scalars> {
        let value = match op {
            TypedOp::SizeOf => self.word(subject.size),
            TypedOp::AlignOf => self.word(u64::from(subject.align)),
            TypedOp::NeedsDrop => self.builder.bool(subject.needs_drop),
            TypedOp::IsCopy => self.builder.bool(self.program.is_copy(subject.ty)),
            TypedOp::SizeOfValue | TypedOp::AlignOfValue => {
                let metadata = self.scalars(args[0]).get(1).copied();
                let (size, align) = self.size_and_align(subject, metadata);
                if op == TypedOp::SizeOfValue { size } else { align }
            }
            TypedOp::Offset => {
                let (pointer, count) = (self.scalar(args[0]), self.scalar(args[1]));
                self.builder.element(pointer, count, subject.size)
            }
            TypedOp::SliceLen => self.scalars(args[0])[1],
            TypedOp::Discriminant => {
                let place = Place::behind(subject, &self.scalars(args[0]));
                self.discriminant(place, Type::I64)
            }
            TypedOp::CallerLocation => self.location(),
            TypedOp::DropInPlace => {
                let place = Place::behind(subject, &self.scalars(args[0]));
                self.drop_value(place);
                return Ok(Scalars::NONE);
            }
            TypedOp::Read => {
                let place = Place::behind(subject, &self.scalars(args[0]));
                return Ok(self.deliver(place, output.destination));
            }
            TypedOp::Write => {
                let target = Memory::at(self.scalar(args[0]));
                self.write(target, args[1]);
                return Ok(Scalars::NONE);
            }
            TypedOp::Transmute => return self.transmute(args[0], output),
            TypedOp::Forget | TypedOp::Uninit => return Ok(self.undefined(output.layout)),
            TypedOp::SliceFromParts => return Ok(Scalars::new(&[self.scalar(args[0]), self.scalar(args[1])])),
            TypedOp::TypeName => {
                return Ok(self.bytes(self.program.types.display(subject.ty).as_bytes(), output.layout));
            }
            TypedOp::Unreachable => return self.unreachable(),
        };
        Ok(Scalars::one(value))
    }

    fn transmute(&mut self, source: Place, output: Output) -> Flow<Scalars> {
        if source.layout.size != output.layout.size {
            let types = self.program.types;
            let (from, to) = (types.display(source.layout.ty), types.display(output.layout.ty));
            self.program.fail(self.program.span, format!("cannot transmute `{from}` to `{to}`, whose size differs"));
            return self.unreachable();
        }
        Ok(match output.destination {
            Some(_) => self.deliver(source, output.destination),
            None => self.read_pieces(source, output.layout.scalar_pieces(), 0),
        })
    }

    /// A thin or wide reference to constant bytes.
    pub fn bytes(&mut self, bytes: &[u8], reference: LayoutRef) -> Scalars {
        let symbol = self.program.intern_bytes(bytes);
        let wide = [self.builder.symbol_address(symbol), self.word(bytes.len() as u64)];
        Scalars::new(&wide[..reference.scalar_pieces().len()])
    }
}
