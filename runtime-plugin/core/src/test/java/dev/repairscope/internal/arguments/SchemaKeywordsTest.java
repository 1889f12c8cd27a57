package dev.repairscope.internal.arguments;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaKeywordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {type:['string','null']}                                | null      | valid
          {type:['integer','null']}                               | "null"    | {"v":null}
          {type:['integer','string']}                             | "7"       | valid
          {type:'string',enum:['a'],nullable:true}                | null      | valid
          {type:'integer',minimum:1,maximum:5}                    | 5         | valid
          {type:'integer',minimum:1,maximum:5}                    | "6"       | faulty
          {type:'number',exclusiveMinimum:0}                      | 0.0       | faulty
          {type:'number',maximum:1,exclusiveMaximum:true}         | 1         | faulty
          {type:'number',maximum:1}                               | 1e999999  | faulty
          {maximum:300}                                           | 301       | faulty
          {maxLength:2}                                           | "[1]"     | faulty
          {type:['integer','array'],maximum:300}                  | 301       | faulty
          {anyOf:[{type:'integer',maximum:300},{type:'string'}]}  | 301       | faulty
          {anyOf:[{enum:['auto']},{type:'integer'}]}              | "7"       | {"v":7}
          {anyOf:[{properties:{a:{}}},{properties:{b:{}}}]}       | {"a":1,"b":2} | valid
          {anyOf:[{properties:{a:{}}},{properties:{b:{}}}]}       | {"a":1,"c":2} | faulty
          {anyOf:[{properties:{k:{const:1}}},{properties:{k:{const:2},b:{}}}]} | {"k":1,"b":2} | faulty
          {type:'string',maxLength:1}                             | "😀"      | valid
          {type:'string',minLength:1}                             | ""        | faulty
          {type:'array',maxItems:1}                               | [1,2]     | faulty
          {enum:[1,2,null]}                                       | 2.0       | valid
          {enum:[1,2]}                                            | "2"       | {"v":2}
          {const:'on'}                                            | "ON"      | {"v":"on"}
          {allOf:[{properties:{a:{}}},{properties:{b:{}}}]}       | {"a":1,"b":2} | valid
          {allOf:[{properties:{a:{}}},{properties:{b:{}}}]}       | {"c":1}   | faulty
          {allOf:[{type:'number'},{type:'integer'}]}              | 1.5       | faulty
          {properties:{a:{}},additionalProperties:true}           | {"A":1}   | valid
          {required:['a_b'],additionalProperties:true}            | {"aB":1}  | {"v":{"a_b":1}}
          {additionalProperties:{type:'integer'}}                 | {"k":"1"} | {"v":{"k":1}}
          {properties:{},additionalProperties:false}              | {"k":1}   | faulty
          {type:'object',properties:{}}                           | {"k":1}   | valid
          {properties:{a:{}},patternProperties:{'^x':{}}}         | {"x1":1}  | valid
          {properties:{a:{}},oneOf:[{required:['a']},{required:['b']}]} | {}  | faulty
          {prefixItems:[{type:'string'}],items:{type:'integer'}}  | ["a",1]   | valid
          {anyOf:[{type:'integer'},{type:'boolean'}]}             | "true"    | {"v":true}
          {anyOf:[{type:'integer'},{type:'array'}]}               | "7"       | {"v":7}
          {anyOf:[{type:'array'},{type:'null'}]}                  | "[1]"     | {"v":[1]}
          {anyOf:[{enum:['ab']},{enum:['AB']}]}                   | "Ab"      | faulty
          {anyOf:[{properties:{a_b:{}}},{properties:{aB:{}}}]}    | {"AB":1}  | faulty
          """)
  void keywordsAreHeldTo(String schema, String value, String expected) {
    Reading reading = Schemas.value(schema).read("{\"v\":" + value + "}", Schemas.WRITE);

    assertThat(Schemas.outcome(reading)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true",
        "7",
        "{type:'dict'}",
        "{type:[]}",
        "{type:7,enum:'x',required:true,properties:[1],items:[],minimum:'1',anyOf:3}",
        "{$ref:'#/$defs/missing'}",
        "{$ref:'https://example.com/schema'}",
        "{$ref:'#/properties/v'}",
        "{properties:{a:{}},allOf:[{$ref:'#/~'}]}",
        "{anyOf:[{$ref:'#/properties/v'},{type:'string'}]}"
      })
  void whatIsNotUnderstoodPasses(String schema) {
    assertThat(Schemas.value(schema).read("{\"v\":{\"k\":[1]}}", Schemas.WRITE))
        .isInstanceOf(Reading.Valid.class);
  }

  @Test
  void aSchemaOfAstronomicallyManyAlternativesCompiles() {
    String schema = "{allOf:[" + "{anyOf:[{minimum:1},{maximum:9}]},".repeat(200) + "]}";

    assertThat(Schemas.value(schema).read("{\"v\":5}", Schemas.WRITE))
        .isInstanceOf(Reading.Valid.class);
  }
}
